-- One row per player, team and season: completed passes against what xpass_release expected.
create or replace view player_passing as
select * exclude (is_team) from _xpass.passing
where player_id is not null;
