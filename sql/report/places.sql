-- One row per team of one season, in order of league rank. An incomplete season goes by points a loaded match.
with results as (
    select
        team_id,
        avg(case when goals_for > goals_against then 3 when goals_for = goals_against then 1 else 0 end) as points,
        avg(goals_for - goals_against) as goal_difference
    from team_matches
    where list_contains($seasons, concat(competition_id, '/', season_id))
    group by team_id
),

networks as (
    select
        team_id,
        list(alpha_var order by match_id) as alphas,
        quantile_cont(alpha_var, 0.25) as lower,
        median(alpha_var) as median,
        quantile_cont(alpha_var, 0.75) as upper
    from match_alpha
    where list_contains($seasons, concat(competition_id, '/', season_id))
    group by team_id
),

teams as (
    select * from team_alpha
    where list_contains($seasons, concat(competition_id, '/', season_id))
)

select
    networks.*,
    teams.team_name,
    cast(sum(teams.network_count) over () as bigint) as season_network_count,
    teams.league_rank is not null as is_league_rank,
    coalesce(teams.league_rank, rank() over (order by results.points desc, results.goal_difference desc)) as place
from networks
inner join teams on networks.team_id = teams.team_id
inner join results on networks.team_id = results.team_id
order by place, networks.team_id;
