-- One row per team and season: completed passes against what xpass_release expected.
create or replace view team_passing as
select * exclude (is_team, player_id, player_name) from _xpass.passing
where is_team;
