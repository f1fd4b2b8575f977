-- One row per analysed network: a team's first half in one match.
create or replace view match_alpha as
select
    team_matches.*,
    fitted.pass_count,
    fitted.distinct_edges,
    fitted.v,
    fitted.alpha_var,
    estimates.alpha_var_se,
    estimates.alpha_m,
    estimates.alpha_mle,
    estimates.alpha_low,
    estimates.alpha_high,
    estimates.shuffled_alpha,
    estimates.order_p_value,
    screened.attempted as attempted_count,
    screened.completed / screened.attempted as pass_accuracy,
    difficulty.mean_difficulty,
    difficulty.balanced_difficulty,
    difficulty.difficulty_se
from main.team_matches
inner join _networks.fitted on team_matches.match_id = fitted.match_id and team_matches.team_id = fitted.team_id
inner join _networks.screened on team_matches.match_id = screened.match_id and team_matches.team_id = screened.team_id
left join _estimates.networks as estimates
    on team_matches.match_id = estimates.match_id and team_matches.team_id = estimates.team_id
left join _xpass.network_difficulty as difficulty
    on team_matches.match_id = difficulty.match_id and team_matches.team_id = difficulty.team_id;
