-- One row per analysed network: a team's first half in one match.
create or replace view match_alpha as
select
    team_matches.*,
    fitted.pass_count,
    fitted.distinct_edges,
    fitted.v,
    fitted.alpha_var,
    screened.attempted as attempted_count,
    screened.completed / screened.attempted as pass_accuracy,
    difficulty.mean_difficulty,
    difficulty.balanced_difficulty,
    difficulty.difficulty_se
from main.team_matches
inner join _networks.fitted on team_matches.match_id = fitted.match_id and team_matches.team_id = fitted.team_id
inner join _networks.screened on team_matches.match_id = screened.match_id and team_matches.team_id = screened.team_id
left join _xpass.network_difficulty as difficulty
    on team_matches.match_id = difficulty.match_id and team_matches.team_id = difficulty.team_id;
