-- One row per team and season, highest α first, placed among all its season's teams.
select
    *,
    concat(competition_id, '/', season_id) as season,
    -- The best estimate there is.
    coalesce(shrunk_alpha, mean_alpha) as alpha,
    sum(mean_alpha * network_count) over whole / sum(network_count) over whole as league_alpha,
    cast(sum(network_count) over whole as bigint) as season_network_count,
    rank() over (whole order by alpha desc) as alpha_rank,
    count(*) over whole as team_count
from team_alpha
where list_contains($seasons, season)
window whole as (partition by competition_id, season_id)
qualify team_id = coalesce($team_id, team_id)
order by alpha desc, mean_alpha desc, team_id asc;
