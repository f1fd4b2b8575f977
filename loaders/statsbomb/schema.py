"""StatsBomb's JSON, declared. Unknown keys are skipped; only what identifies a record is required."""

import datetime
import math
from typing import Annotated, TypedDict

from msgspec import Meta, Struct, field

Int = Annotated[int, Meta(ge=-(2**31), lt=2**31)]
# No file can hold NaN, so it stands for a number that is often absent: it packs quicker than None.
Real = Annotated[float, Meta(ge=-1e9, le=1e9)]


class Code(Struct, gc=False):
    """An entry of one of StatsBomb's open lists, such as an event type or a country."""

    id: Int
    name: str


class Party(Struct, gc=False):
    """A team or a player, whose spelling varies between files."""

    id: Int
    name: str | None = None


class Reference(Struct, gc=False):
    """A team whose name the event has elsewhere."""

    id: Int


class Point(Struct, array_like=True, gc=False):
    x: Real
    y: Real
    z: Real | None = math.nan


class Placed(Struct, gc=False):
    """A player in a formation or in a shot's freeze frame."""

    player: Party
    position: Code | None = None
    jersey_number: Int | None = None
    location: Point | None = None
    teammate: bool | None = None


class Tactics(Struct, gc=False):
    formation: Int | str | None = None
    lineup: list[Placed] | None = None


class Detail(TypedDict, total=False):
    """The attributes of every event type. A key means the same wherever it appears, so it gets one column."""

    recipient: Party | None
    length: Real | None
    angle: Real | None
    height: Code | None
    end_location: Point | None
    body_part: Code | None
    type: Code | None
    outcome: Code | None
    technique: Code | None
    position: Code | None
    card: Code | None
    replacement: Party | None
    assisted_shot_id: str | None
    key_pass_id: str | None
    statsbomb_xg: Real | None
    freeze_frame: list[Placed] | None
    advantage: bool | None
    aerial_won: bool | None
    backheel: bool | None
    counterpress: bool | None
    cross: bool | None
    cut_back: bool | None
    defensive: bool | None
    deflected: bool | None
    deflection: bool | None
    early_video_end: bool | None
    first_time: bool | None
    follows_dribble: bool | None
    goal_assist: bool | None
    head: bool | None
    in_chain: bool | None
    inswinging: bool | None
    kick_off: bool | None
    late_video_start: bool | None
    left_foot: bool | None
    lost_in_play: bool | None
    lost_out: bool | None
    match_suspended: bool | None
    miscommunication: bool | None
    no_touch: bool | None
    nutmeg: bool | None
    offensive: bool | None
    one_on_one: bool | None
    open_goal: bool | None
    other: bool | None
    outswinging: bool | None
    overrun: bool | None
    penalty: bool | None
    penalty_saved_to_post: bool | None
    permanent: bool | None
    punched_out: bool | None
    recovery_failure: bool | None
    redirect: bool | None
    right_foot: bool | None
    save_block: bool | None
    saved_off_target: bool | None
    saved_to_post: bool | None
    shot_assist: bool | None
    shot_saved_off_target: bool | None
    shot_saved_to_post: bool | None
    straight: bool | None
    success_in_play: bool | None
    success_out: bool | None
    switch: bool | None
    through_ball: bool | None


class Event(Struct, kw_only=True, gc=False):
    # The decoder is quickest when the fields are in the files' order.
    id: str
    index: Int
    period: Int
    timestamp: datetime.time | None = None
    minute: Int | None = None
    second: Int | None = None
    type: Code
    possession: Int | None = None
    possession_team: Reference | None = None
    play_pattern: Code | None = None
    team: Party
    player: Party | None = None
    position: Code | None = None
    location: Point | None = None
    duration: Real | None = math.nan
    under_pressure: bool | None = None
    related_events: tuple[str, ...] | None = None
    pass_: Detail | None = field(default=None, name="pass")
    carry: Detail | None = None
    ball_receipt: Detail | None = None
    counterpress: bool | None = None
    off_camera: bool | None = None
    out: bool | None = None
    duel: Detail | None = None
    clearance: Detail | None = None
    dribble: Detail | None = None
    goalkeeper: Detail | None = None
    shot: Detail | None = None
    interception: Detail | None = None
    ball_recovery: Detail | None = None
    foul_committed: Detail | None = None
    foul_won: Detail | None = None
    substitution: Detail | None = None
    block: Detail | None = None
    miscontrol: Detail | None = None
    fifty_fifty: Detail | None = field(default=None, name="50_50")
    bad_behaviour: Detail | None = None
    injury_stoppage: Detail | None = None
    half_start: Detail | None = None
    half_end: Detail | None = None
    player_off: Detail | None = None
    pressure: Detail | None = None
    dribbled_past: Detail | None = None
    tactics: Tactics | None = None


class Card(Struct):
    time: str | None = None
    card_type: str | None = None
    reason: str | None = None
    period: Int | None = None


class Spell(Struct):
    position_id: Int | None = None
    position: str | None = None
    from_: str | None = field(default=None, name="from")
    to: str | None = None
    from_period: Int | None = None
    to_period: Int | None = None
    start_reason: str | None = None
    end_reason: str | None = None


class SquadPlayer(Struct):
    player_id: Int
    player_name: str | None = None
    player_nickname: str | None = None
    jersey_number: Int | None = None
    country: Party | None = None
    cards: list[Card] | None = None
    positions: list[Spell] | None = None


class Incident(Struct):
    """A goal, a card or the like. The customer API lists them by team, where the open data has a player's `cards`."""

    player_id: Int | None = None
    period: Int | None = None
    timestamp: str | None = None
    type: str | None = None
    outcome: str | None = None


class Squad(Struct):
    team_id: Int
    lineup: list[SquadPlayer]
    team_name: str | None = None
    events: list[Incident] | None = None


class SeenPlayer(Struct, gc=False):
    location: Point
    teammate: bool | None = None
    actor: bool | None = None
    keeper: bool | None = None


class Frame360(Struct, gc=False):
    event_uuid: str
    visible_area: list[Real] | None = None
    freeze_frame: list[SeenPlayer] | None = None


class Season(Struct, frozen=True):
    competition_id: Int
    season_id: Int
    competition_name: str | None = None
    season_name: str | None = None
    country_name: str | None = None
    competition_gender: str | None = None
    competition_youth: bool | None = None
    competition_international: bool | None = None
    match_available_360: str | None = None
    # Not StatsBomb's: the simulator marks its own files.
    simulated: bool = False


class Named(Struct):
    """A stadium, referee, manager or stage."""

    id: Int | None = None
    name: str | None = None
    nickname: str | None = None
    dob: str | None = None
    country: Party | None = None


class Side(Struct):
    id: Int
    name: str | None = None
    gender: str | None = None
    group: str | None = None
    country: Party | None = None
    managers: list[Named] | None = None


class HomeSide(Side):
    id: Int = field(name="home_team_id")
    name: str | None = field(default=None, name="home_team_name")
    gender: str | None = field(default=None, name="home_team_gender")
    group: str | None = field(default=None, name="home_team_group")


class AwaySide(Side):
    id: Int = field(name="away_team_id")
    name: str | None = field(default=None, name="away_team_name")
    gender: str | None = field(default=None, name="away_team_gender")
    group: str | None = field(default=None, name="away_team_group")


class Versions(Struct):
    data_version: str | None = None
    shot_fidelity_version: str | Int | None = None
    xy_fidelity_version: str | Int | None = None


class Fixture(Struct):
    """A match as its season lists it."""

    match_id: Int
    home_team: HomeSide
    away_team: AwaySide
    match_date: datetime.date | None = None
    kick_off: str | None = None
    home_score: Int | None = None
    away_score: Int | None = None
    match_week: Int | None = None
    match_status: str | None = None
    match_status_360: str | None = None
    last_updated: str | None = None
    last_updated_360: str | None = None
    competition_stage: Named | None = None
    stadium: Named | None = None
    referee: Named | None = None
    metadata: Versions | None = None
