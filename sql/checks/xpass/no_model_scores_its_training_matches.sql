-- Invariant: no match is scored by a model that was trained on it, and no model is trained on a test season.
select
    matches.match_id,
    'fold ' || training_matches.fold as detail
from _xpass.matches
inner join _xpass.training_matches on matches.match_id = training_matches.match_id
where matches.fold = training_matches.fold or matches.fold is null or matches.is_test;
