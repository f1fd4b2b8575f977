-- Warning: in each season, expected completions are within 3 in a hundred passes of the actual ones, beyond chance.
select
    cast(null as integer) as match_id,
    concat(model_name, ' in ', competition_name, ' ', season_name, ' is off by ', round(calibration_error, 3)) as detail
from main.xpass_scores
where scope = 'season' and subset = 'all passes' and calibration_error > 0.03 + 2 / sqrt(pass_count);
