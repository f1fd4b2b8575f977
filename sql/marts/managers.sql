-- One row per manager of a team in a loaded match.
create or replace view managers as
select
    managers.match_id,
    managers.team_id,
    team_names.team_name,
    managers.manager_id,
    managers.manager_name,
    managers.manager_nickname,
    try_cast(managers.birth_date as date) as birth_date,
    managers.manager_country_id as country_id,
    managers.manager_country_name as country_name
from _data.managers
inner join _data.files on managers.match_id = files.match_id and files.part = 'events'
left join _data.team_names on managers.team_id = team_names.team_id;
