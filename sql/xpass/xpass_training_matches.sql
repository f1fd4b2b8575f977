-- One row per fold and match that the fold's models were trained on.
create or replace view xpass_training_matches as
select
    fold,
    match_id
from _xpass.training_matches;
