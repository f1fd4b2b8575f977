-- One row per team and season, highest α first. `alpha` is the best estimate there is.
select
    *,
    concat(competition_id, '/', season_id) as season,
    coalesce(shrunk_alpha, mean_alpha) as alpha,
    sum(mean_alpha * network_count) over whole / sum(network_count) over whole as league_alpha,
    rank() over (whole order by alpha desc) as alpha_rank,
    count(*) over whole as team_count
from team_alpha
where list_contains($seasons, season)
window whole as (partition by competition_id, season_id)
order by alpha desc, mean_alpha desc, team_id asc;
