-- One row per season and measure of Yamamoto's Table 2, as published.
create or replace view _correlation.paper_correlations as
select published.* from (
    values
        (11, 27, 'pass_accuracy', 0.269, 0.199, 0.339, 0.332, 0.220, 0.424),
        (11, 27, 'mean_difficulty', -0.377, -0.446, -0.317, -0.483, -0.566, -0.388),
        (2, 27, 'pass_accuracy', 0.063, -0.013, 0.142, 0.056, -0.051, 0.159),
        (2, 27, 'mean_difficulty', -0.166, -0.235, -0.087, -0.218, -0.327, -0.107),
        (12, 27, 'pass_accuracy', 0.164, 0.086, 0.239, 0.181, 0.078, 0.291),
        (12, 27, 'mean_difficulty', -0.290, -0.362, -0.214, -0.351, -0.457, -0.246),
        (9, 27, 'pass_accuracy', 0.374, 0.293, 0.444, 0.457, 0.352, 0.555),
        (9, 27, 'mean_difficulty', -0.449, -0.522, -0.372, -0.544, -0.633, -0.434),
        (1238, 108, 'pass_accuracy', 0.155, 0.010, 0.289, 0.189, 0.011, 0.402),
        (1238, 108, 'mean_difficulty', -0.364, -0.486, -0.229, -0.459, -0.628, -0.259),
        (37, 90, 'pass_accuracy', 0.374, 0.249, 0.488, 0.426, 0.245, 0.555),
        (37, 90, 'mean_difficulty', -0.406, -0.514, -0.278, -0.473, -0.608, -0.287)
) as published (competition_id, season_id, measure, rho, rho_low, rho_high, simex_rho, simex_low, simex_high);
