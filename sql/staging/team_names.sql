-- One row per team. The grouping shows the planner that the id is unique, so that it drops an unused join.
create or replace view _data.team_names as
select
    id as team_id,
    any_value(name) as team_name
from _data.names
where kind = 'team'
group by id;
