-- One row per pass in an analysed network: completed, in the first half, between two outfield players.
create or replace view network_passes as
select
    passes.match_id,
    passes.team_id,
    row_number() over (partition by passes.match_id, passes.team_id order by passes.event_number) as tau,
    passes.event_id,
    passes.period_seconds,
    passes.player_id,
    passes.recipient_id
from _networks.outfield_passes as passes
inner join _networks.screened on passes.match_id = screened.match_id and passes.team_id = screened.team_id
where passes.is_complete and screened.reason is null;
