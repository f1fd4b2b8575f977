-- One row per team and match: α over a stretch of one period, wherever the players on the pitch did not change.
-- Minutes are on the match clock (the second half starts at 45); from_minute is included and to_minute is not.
create or replace macro stretch_alpha(
    period := 1, from_minute := 0, to_minute := 1000, with_goalkeeper := false
) as table (
    with stretch as (
        select
            period as chosen_period,
            from_minute as first_minute,
            to_minute as end_minute,
            with_goalkeeper as has_goalkeeper
    ),

    attempts as materialized (
        select
            events.match_id,
            events.team_id,
            events.event_number,
            events.player_id,
            events.recipient_id,
            events.outcome_id is null as is_complete
        from _data.events
        cross join stretch
        where
            events.type_id = 30  -- Pass
            and events.period = stretch.chosen_period
            and coalesce(events.minute, 0) >= stretch.first_minute
            and coalesce(events.minute, 0) < stretch.end_minute
    ),

    -- A stretch opens with its first pass, so changes made at half-time come before the second half.
    openings as (
        select
            match_id,
            min(event_number) as opening
        from attempts
        group by match_id
    ),

    changes as (
        select
            departures.*,
            departures.event_number < openings.opening as is_before
        from _data.departures
        inner join openings on departures.match_id = openings.match_id
        cross join stretch
        where
            departures.event_number < openings.opening
            or (departures.period = stretch.chosen_period and coalesce(departures.minute, 0) < stretch.end_minute)
    ),

    moves as (
        select
            match_id,
            team_id,
            unnest(player_ids) as player_id,
            'start' as move
        from _networks.elevens
        union all
        select
            match_id,
            team_id,
            replacement_id,
            'on' as move
        from changes
        where is_before and is_substitution
        union all
        select
            match_id,
            team_id,
            player_id,
            'off' as move
        from changes
        where is_before
    ),

    squads as (
        select
            match_id,
            team_id,
            player_id,
            bool_or(move = 'start') as is_starter,
            bool_and(move != 'off') as is_on_pitch
        from moves
        group by match_id, team_id, player_id
    ),

    sides as (
        select
            squads.match_id,
            squads.team_id,
            list(squads.player_id) filter (where squads.is_on_pitch) as player_ids
        from squads
        left join changes
            on squads.match_id = changes.match_id and squads.player_id = changes.player_id and not changes.is_before
        group by squads.match_id, squads.team_id
        having bool_or(squads.is_starter) and not bool_or(squads.is_on_pitch and changes.player_id is not null)
    ),

    sightings as (
        select
            seen.*,
            seen.event_number < openings.opening as is_before
        from _data.goalkeeper_sightings as seen
        inner join openings on seen.match_id = openings.match_id
        cross join stretch
        where
            seen.event_number < openings.opening
            or (seen.period = stretch.chosen_period and coalesce(seen.minute, 0) < stretch.end_minute)
    ),

    -- The least and the greatest id tell whether anyone else was seen, far quicker than a distinct count.
    goalkeepers as (
        select
            match_id,
            team_id,
            arg_max(player_id, case when is_before then event_number end) as goalkeeper_id,
            coalesce(min(case when not is_before then player_id end), goalkeeper_id) = goalkeeper_id
            and coalesce(max(case when not is_before then player_id end), goalkeeper_id) = goalkeeper_id as is_unchanged
        from sightings
        group by match_id, team_id
    ),

    steady as (
        select
            sides.*,
            case when not stretch.has_goalkeeper then goalkeepers.goalkeeper_id end as left_out_id,
            len(sides.player_ids) - cast(not stretch.has_goalkeeper as integer) as node_count
        from sides
        inner join goalkeepers on sides.match_id = goalkeepers.match_id and sides.team_id = goalkeepers.team_id
        cross join stretch
        where
            stretch.has_goalkeeper
            or (goalkeepers.is_unchanged and list_contains(sides.player_ids, goalkeepers.goalkeeper_id))
    ),

    completed as materialized (
        select
            attempts.*,
            steady.node_count,
            coalesce(
                attempts.player_id != attempts.recipient_id
                and list_contains(steady.player_ids, attempts.player_id)
                and list_contains(steady.player_ids, attempts.recipient_id),
                false
            ) as is_within_side
        from attempts
        inner join steady on attempts.match_id = steady.match_id and attempts.team_id = steady.team_id
        where
            attempts.is_complete
            and not coalesce(steady.left_out_id in (attempts.player_id, attempts.recipient_id), false)
    ),

    networks as (
        select
            match_id,
            team_id,
            max(node_count) as node_count
        from completed
        group by match_id, team_id
        having bool_and(is_within_side)
    ),

    stretch_edges as (
        select
            match_id as batch_id,
            team_id as network_id,
            row_number() over (partition by match_id, team_id order by event_number) as tau,
            player_id as source,
            recipient_id as target,
            node_count * (node_count - 1) as edge_count
        from completed
    ),

    stretch_states as (
        select * from _urn.states('stretch_edges')
    )

    select
        networks.match_id,
        networks.team_id,
        team_names.team_name,
        networks.node_count,
        fits.pass_count,
        fits.distinct_edges,
        fits.v,
        fits.alpha_var
    from _urn.fits('stretch_states') as fits
    inner join networks on fits.batch_id = networks.match_id and fits.network_id = networks.team_id
    inner join _data.team_names on networks.team_id = team_names.team_id
    where fits.alpha_var is not null
);
