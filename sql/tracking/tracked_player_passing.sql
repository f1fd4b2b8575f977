-- One row per player and team: scored passes over all tracked matches (Anzer and Bauer, Table 6).
create or replace view tracked_player_passing as
select * from _tracking.passing
where player_id is not null;
