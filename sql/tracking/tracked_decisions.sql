-- One row per scored pass: the pass that was played against the options.
create or replace view tracked_decisions as
select
    passes.match_id,
    passes.pass_id,
    passes.team_id,
    passes.team_name,
    passes.player_id,
    passes.player_name,
    passes.target_id,
    passes.target_name,
    passes.is_complete,
    passes.xpass,
    choices.option_count,
    choices.chosen_rank,
    choices.chosen_xpass,
    choices.safest_target_id,
    roster.player_name as safest_target_name,
    choices.safest_xpass,
    choices.safest_xpass - choices.chosen_xpass as choice_risk,
    choices.chosen_xpass - passes.xpass as execution_loss
from main.tracked_passes as passes
inner join _tracking.choices on passes.match_id = choices.match_id and passes.pass_id = choices.pass_id
inner join _tracking.roster on passes.match_id = roster.match_id and choices.safest_target_id = roster.player_id;
