-- One row per team in the match, home side first: its network, or why it has none.
select
    sides.team_name,
    match_alpha.pass_count,
    match_alpha.alpha_var,
    match_alpha.alpha_mle,
    match_alpha.alpha_low,
    match_alpha.alpha_high,
    match_alpha.pass_accuracy,
    match_alpha.mean_difficulty,
    team_alpha.mean_alpha,
    excluded_networks.reason
from team_matches as sides
left join match_alpha on sides.match_id = match_alpha.match_id and sides.team_id = match_alpha.team_id
left join excluded_networks on sides.match_id = excluded_networks.match_id and sides.team_id = excluded_networks.team_id
left join team_alpha
    on
        sides.team_id = team_alpha.team_id
        and sides.competition_id is not distinct from team_alpha.competition_id
        and sides.season_id is not distinct from team_alpha.season_id
where sides.match_id = $match_id
order by sides.is_home desc, sides.team_id asc;
