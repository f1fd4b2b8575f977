-- One row per player who leaves the pitch for good.
create or replace view _data.departures as
with marked as (
    select
        match_id,
        team_id,
        event_number,
        period,
        minute,
        player_id,
        replacement_id,
        type_id = 19 as is_substitution,
        -- Red Card and Second Yellow, in the files and in the specification.
        coalesce(card_id in (5, 6, 66, 67), false) as is_sent_off,
        -- Player Off.
        type_id = 27 and _data.has_flag(flags, 'permanent') as is_withdrawn
    from _data.events
    -- Substitution, Foul Committed, Bad Behaviour and Player Off lie in this range, which lets the scan skip the rest.
    where type_id between 19 and 27
)

select * from marked
where is_substitution or is_sent_off or is_withdrawn;
