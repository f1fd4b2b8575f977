-- One row per season of Yamamoto's "Pólya urn model for analysis of football passes": its Table S-II, as published.
create or replace view _correlation.paper_seasons as
select published.* from (
    values
        (11, 27, 'La Liga 2015/16', 678, 169, 60, 0.60, 0.28),
        (2, 27, 'Premier League 2015/16', 672, 178, 59, 0.58, 0.26),
        (12, 27, 'Serie A 2015/16', 657, 180, 65, 0.75, 0.38),
        (9, 27, 'Bundesliga 2015/16', 559, 169, 78, 0.71, 0.39),
        (1238, 108, 'ISL 2021/22', 193, 144, 53, 0.67, 0.37),
        (37, 90, 'WSL 2020/21', 244, 152, 73, 0.79, 0.49)
) as published (competition_id, season_id, season, network_count, mean_pass_count, sd_pass_count, mean_alpha, sd_alpha);
