-- What `toolkit xpass` prints: the scores on the test seasons, or without any, on all matches.
select * exclude (competition_id, competition_name, season_id, season_name)
from main.xpass_scores
where scope = (select max(others.scope) from main.xpass_scores as others where others.scope != 'season')
order by subset, model_name;
