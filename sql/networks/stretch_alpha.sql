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

    attempts as (
        select events.*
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

    on_pitch as (
        select
            match_id,
            team_id,
            unnest(player_ids) as player_id
        from _networks.elevens
        union distinct
        select
            match_id,
            team_id,
            replacement_id
        from changes
        where is_before and is_substitution
        except
        select
            match_id,
            team_id,
            player_id
        from changes
        where is_before
    ),

    sides as (
        select
            on_pitch.match_id,
            on_pitch.team_id,
            list(on_pitch.player_id) as player_ids
        from on_pitch
        left join changes
            on on_pitch.match_id = changes.match_id and on_pitch.player_id = changes.player_id and not changes.is_before
        group by on_pitch.match_id, on_pitch.team_id
        having count(changes.player_id) = 0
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

    goalkeepers as (
        select
            match_id,
            team_id,
            arg_max(player_id, event_number) as goalkeeper_id,
            arg_max(player_id, event_number) filter (where is_before) as first_id,
            count(distinct player_id) filter (where not is_before) as seen_count
        from sightings
        group by match_id, team_id
    ),

    steady as (
        select
            sides.*,
            case when not stretch.has_goalkeeper then goalkeepers.goalkeeper_id end as left_out_id,
            len(sides.player_ids) - cast(not stretch.has_goalkeeper as integer) as node_count
        from sides
        inner join _networks.elevens on sides.match_id = elevens.match_id and sides.team_id = elevens.team_id
        inner join goalkeepers on sides.match_id = goalkeepers.match_id and sides.team_id = goalkeepers.team_id
        cross join stretch
        where
            stretch.has_goalkeeper
            or (
                goalkeepers.seen_count <= 1
                and goalkeepers.goalkeeper_id = goalkeepers.first_id
                and list_contains(sides.player_ids, goalkeepers.goalkeeper_id)
            )
    ),

    stretch_edges as (
        select
            attempts.match_id as batch_id,
            attempts.team_id as network_id,
            row_number() over (partition by attempts.match_id, attempts.team_id order by attempts.event_number) as tau,
            attempts.player_id as source,
            attempts.recipient_id as target,
            steady.node_count * (steady.node_count - 1) as edge_count
        from attempts
        inner join steady on attempts.match_id = steady.match_id and attempts.team_id = steady.team_id
        where
            attempts.outcome_id is null
            and not coalesce(steady.left_out_id in (attempts.player_id, attempts.recipient_id), false)
        qualify
            bool_and(
                coalesce(
                    attempts.player_id != attempts.recipient_id
                    and list_contains(steady.player_ids, attempts.player_id)
                    and list_contains(steady.player_ids, attempts.recipient_id),
                    false
                )
            ) over (partition by attempts.match_id, attempts.team_id)
    ),

    stretch_states as (
        select * from _urn.states('stretch_edges')
    )

    select
        steady.match_id,
        steady.team_id,
        team_names.team_name,
        steady.node_count,
        fits.pass_count,
        fits.distinct_edges,
        fits.v,
        fits.alpha_var
    from _urn.fits('stretch_states') as fits
    inner join steady on fits.batch_id = steady.match_id and fits.network_id = steady.team_id
    inner join _data.team_names on steady.team_id = team_names.team_id
    where fits.alpha_var is not null
);
