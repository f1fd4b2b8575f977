-- One row per team and season with an analysed network.
create or replace view team_alpha as
with averaged as (
    select
        competition_id,
        competition_name,
        season_id,
        season_name,
        team_id,
        team_name,
        count(*) as network_count,
        avg(alpha_var order by match_id) as mean_alpha,
        stddev_samp(alpha_var order by match_id) as sd_alpha,
        median(alpha_var) as median_alpha,
        -- A mean over only some of the networks would pass for the team's.
        case when count(alpha_mle) = count(*) then avg(alpha_mle order by match_id) end as mean_alpha_mle,
        avg(pass_count) as mean_pass_count,
        avg(pass_accuracy order by match_id) as mean_pass_accuracy
    from main.match_alpha
    group by competition_id, competition_name, season_id, season_name, team_id, team_name
)

select
    averaged.*,
    estimates.alpha_low,
    estimates.alpha_high,
    estimates.shrunk_alpha,
    estimates.shrunk_low,
    estimates.shrunk_high,
    standings.league_rank
from averaged
left join _estimates.teams as estimates
    on
        averaged.competition_id is not distinct from estimates.competition_id
        and averaged.season_id is not distinct from estimates.season_id
        and averaged.team_id = estimates.team_id
left join main.standings
    on
        averaged.competition_id = standings.competition_id
        and averaged.season_id = standings.season_id
        and averaged.team_id = standings.team_id;
