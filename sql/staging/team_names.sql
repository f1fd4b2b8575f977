-- One row per team.
create or replace view _data.team_names as
select
    id as team_id,
    name as team_name
from _data.names
where kind = 'team';
