-- One row: failed over completed training passes. Odds times this are those of a class-balanced model.
create or replace view _xpass.balance as
select sum(pass_count - completed_count) / sum(completed_count) as failure_odds
from _xpass.models
where model_name = 'xpass';
