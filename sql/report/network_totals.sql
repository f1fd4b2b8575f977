-- One row: a team's analysed first halves in the chosen seasons or match.
select
    list(match_id order by match_id) as match_ids,
    cast(sum(pass_count) as bigint) as pass_count,
    avg(alpha_var) as mean_alpha
from match_alpha
where
    list_contains($seasons, concat(competition_id, '/', season_id))
    and match_id = coalesce($match_id, match_id)
    and team_id = $team_id;
