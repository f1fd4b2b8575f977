-- One row per scored pass: the pass that was played against the options.
create or replace view tracked_decisions as
with options as (
    select
        match_id,
        pass_id,
        count(*) as option_count,
        max(option_rank) filter (where is_chosen) as chosen_rank,
        max(xpass) filter (where is_chosen) as chosen_xpass,
        max(xpass) as safest_xpass,
        min(target_id) filter (where option_rank = 1) as safest_target_id
    from main.pass_options
    group by match_id, pass_id
)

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
    options.option_count,
    options.chosen_rank,
    options.chosen_xpass,
    options.safest_target_id,
    roster.player_name as safest_target_name,
    options.safest_xpass,
    options.safest_xpass - options.chosen_xpass as choice_risk,
    options.chosen_xpass - passes.xpass as execution_loss
from main.tracked_passes as passes
inner join options on passes.match_id = options.match_id and passes.pass_id = options.pass_id
inner join _tracking.roster on passes.match_id = roster.match_id and options.safest_target_id = roster.player_id;
