-- One row per row of _xpass.deciles, with the season's names.
create or replace view _xpass.named_deciles as
select
    deciles.*,
    seasons.competition_name,
    seasons.season_name
from _xpass.deciles
left join _data.seasons on deciles.competition_id = seasons.competition_id and deciles.season_id = seasons.season_id;
