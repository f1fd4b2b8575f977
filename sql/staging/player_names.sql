-- One row per player. The grouping shows the planner that the id is unique, so that it drops an unused join.
create or replace view _data.player_names as
select
    id as player_id,
    any_value(name) as player_name
from _data.names
where kind = 'player'
group by id;
