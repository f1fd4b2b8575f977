-- One row per team, under the one spelling used everywhere.
create or replace view teams as
select
    team_names.team_id,
    team_names.team_name,
    max(sides.gender) as gender,
    max(sides.country_id) as country_id,
    arg_max(sides.country_name, sides.country_id) as country_name
from _data.team_names
left join _data.fixture_sides as sides on team_names.team_id = sides.team_id
group by team_names.team_id, team_names.team_name;
