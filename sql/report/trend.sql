-- One row for each of a team's last $count analysed first halves in one season, with its mean over all of them.
select
    *,
    case when goals_for > goals_against then 'W' when goals_for = goals_against then 'D' else 'L' end as result,
    avg(alpha_var) over () as mean_alpha
from match_alpha
where list_contains($seasons, concat(competition_id, '/', season_id)) and team_id = $team_id
qualify row_number() over (order by match_date desc nulls first, match_id desc) <= $count
order by match_date, match_id;
