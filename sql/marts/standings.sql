-- One row per team in a complete league season: every team has met every other equally often, home and away.
create or replace view standings as
with results as (
    select * from _data.fixture_sides
    where stage_name = 'Regular Season' and goals_for is not null and goals_against is not null
),

meetings as (
    select
        competition_id,
        season_id,
        team_id,
        count(*) as meeting_count
    from results
    group by competition_id, season_id, team_id, opponent_id, is_home
),

complete_seasons as (
    select
        competition_id,
        season_id
    from meetings
    group by competition_id, season_id
    having
        min(meeting_count) = max(meeting_count)
        and count(distinct team_id) > 2
        and count(*) = 2 * count(distinct team_id) * (count(distinct team_id) - 1)
),

totals as (
    select
        results.competition_id,
        results.season_id,
        results.team_id,
        count(*) as match_count,
        3 * count(*) filter (where results.goals_for > results.goals_against)
        + count(*) filter (where results.goals_for = results.goals_against) as points,
        cast(sum(results.goals_for) as bigint) as goals_for,
        cast(sum(results.goals_against) as bigint) as goals_against
    from results
    inner join complete_seasons
        on results.competition_id = complete_seasons.competition_id and results.season_id = complete_seasons.season_id
    group by results.competition_id, results.season_id, results.team_id
)

select
    totals.competition_id,
    totals.season_id,
    totals.team_id,
    team_names.team_name,
    rank() over (
        partition by totals.competition_id, totals.season_id
        order by totals.points desc, totals.goals_for - totals.goals_against desc, totals.goals_for desc
    ) as league_rank,
    totals.match_count,
    totals.points,
    totals.goals_for,
    totals.goals_against
from totals
left join _data.team_names on totals.team_id = team_names.team_id;
