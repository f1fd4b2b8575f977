-- One row per team: scored passes over all tracked matches.
create or replace view tracked_team_passing as
select * exclude (player_id, player_name) from _tracking.passing
where player_id is null;
