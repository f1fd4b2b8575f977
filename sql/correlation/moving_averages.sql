-- One row per season and α, in steps of 0.05: the means over networks with alpha_var within 0.2. Yamamoto's Fig. 7.
create or replace view moving_averages as
with windows as (
    -- Each network joins the windows that it lies in, counted in steps.
    select
        *,
        unnest(generate_series(cast(ceil(20 * alpha_var - 4) as bigint), cast(floor(20 * alpha_var + 4) as bigint)))
            as step
    from main.match_alpha
)

select
    competition_id,
    competition_name,
    season_id,
    season_name,
    step / 20 as alpha,
    count(*) as network_count,
    avg(pass_accuracy order by match_id, team_id) as pass_accuracy,
    avg(mean_difficulty order by match_id, team_id) as mean_difficulty
from windows
group by competition_id, competition_name, season_id, season_name, step;
