-- One row per scored pass. No model that scored it was trained on its match.
create or replace view pass_xpass as
select
    passes.event_id,
    passes.match_id,
    passes.team_id,
    teams.team_name,
    passes.player_id,
    players.player_name,
    passes.is_complete,
    cast(passes.xpass as double) as xpass,
    cast(passes.xpass_release as double) as xpass_release,
    passes.is_first_half_outfield,
    matches.fold
from _xpass.passes
inner join _xpass.matches on passes.match_id = matches.match_id
left join _data.team_names as teams on passes.team_id = teams.team_id
left join _data.player_names as players on passes.player_id = players.player_id;
