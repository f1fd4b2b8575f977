-- One row: how much the chosen matches hold, and how the warehouse's checks went.
with sides as (
    select * from team_matches
    where
        list_contains($seasons, concat(competition_id, '/', season_id))
        and match_id = coalesce($match_id, match_id)
        and team_id = coalesce($team_id, team_id)
)

select
    count(distinct sides.match_id) as match_count,
    count(distinct sides.team_id) as team_count,
    count(*) as side_count,
    min(sides.match_date) as first_date,
    max(sides.match_date) as last_date,
    count(match_alpha.alpha_var) as network_count,
    avg(match_alpha.alpha_var) as mean_alpha,
    (
        select cast(sum(competitions.listed_match_count - competitions.match_count) as bigint) from competitions
        where
            list_contains($seasons, concat(competitions.competition_id, '/', competitions.season_id))
            and coalesce($match_id, $team_id) is null
    ) as absent_count,
    (select count(*) from tracked_matches) as tracked_count,
    (
        select count(*) from load_problems
        where load_problems.is_error
    ) as skipped_count,
    (select count(*) from quality_results) as check_count,
    (
        select count(*) from quality_results
        where quality_results.success
    ) as passed_count,
    (
        select count(*) from quality_results
        where not quality_results.success and quality_results.severity = 'invariant'
    ) as broken_count
from sides
left join match_alpha on sides.match_id = match_alpha.match_id and sides.team_id = match_alpha.team_id;
