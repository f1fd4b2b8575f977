-- One row per season with an analysed network: Yamamoto's Tables 1 and S-II.
create or replace view league_alpha as
with sizes as (
    select
        competition_id,
        season_id,
        count(distinct team_id) as team_count,
        count(distinct match_id) as match_count
    from main.team_matches
    group by competition_id, season_id
),

averaged as (
    select
        competition_id,
        season_id,
        count(*) as network_count,
        avg(pass_count) as mean_pass_count,
        stddev_samp(pass_count order by match_id, team_id) as sd_pass_count,
        avg(alpha_var order by match_id, team_id) as mean_alpha,
        stddev_samp(alpha_var order by match_id, team_id) as sd_alpha,
        count(*) filter (where alpha_var < 0) / count(*) as negative_share,
        case
            when count(shuffled_alpha) = count(*) then avg(shuffled_alpha order by match_id, team_id)
        end as mean_shuffled_alpha
    from main.match_alpha
    group by competition_id, season_id
)

select
    averaged.competition_id,
    seasons.competition_name,
    averaged.season_id,
    seasons.season_name,
    seasons.country_name,
    seasons.gender,
    sizes.team_count,
    sizes.match_count,
    averaged.network_count,
    averaged.mean_pass_count,
    averaged.sd_pass_count,
    averaged.mean_alpha,
    averaged.sd_alpha,
    averaged.negative_share,
    tests.teams_statistic,
    tests.teams_p_value,
    averaged.mean_shuffled_alpha,
    tests.order_p_value
from averaged
-- Bare event files have no season, and form one group.
inner join sizes
    on
        averaged.competition_id is not distinct from sizes.competition_id
        and averaged.season_id is not distinct from sizes.season_id
left join _estimates.leagues as tests
    on
        averaged.competition_id is not distinct from tests.competition_id
        and averaged.season_id is not distinct from tests.season_id
left join _data.seasons on averaged.competition_id = seasons.competition_id and averaged.season_id = seasons.season_id;
