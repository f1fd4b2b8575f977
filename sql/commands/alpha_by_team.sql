-- What `toolkit alpha --by team` prints.
select
    competition_name,
    season_name,
    team_name,
    network_count,
    mean_alpha,
    sd_alpha,
    league_rank
from team_alpha
order by competition_name asc, season_name asc, mean_alpha desc, team_id asc;
