-- Invariant: every event belongs to a team of a loaded match.
with acting as (
    select distinct
        match_id,
        team_id
    from _data.events
)

select
    acting.match_id,
    'team ' || acting.team_id as detail
from acting
left join _networks.screened on acting.match_id = screened.match_id and acting.team_id = screened.team_id
where screened.team_id is null;
