-- One row per player.
create or replace view _data.player_names as
select
    id as player_id,
    name as player_name
from _data.names
where kind = 'player';
