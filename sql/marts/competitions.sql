-- One row per season of a competition.
create or replace view competitions as
with counts as (
    select
        fixtures.competition_id,
        fixtures.season_id,
        count(*) as listed_match_count,
        count(files.match_id) as match_count
    from _data.fixtures
    left join _data.files on fixtures.match_id = files.match_id and files.part = 'events'
    group by fixtures.competition_id, fixtures.season_id
)

select
    seasons.*,
    counts.listed_match_count,
    counts.match_count
from _data.seasons
inner join counts on seasons.competition_id = counts.competition_id and seasons.season_id = counts.season_id;
