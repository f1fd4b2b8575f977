"""Writes a simulated match in Sportec's and Metrica's own formats."""

import json
from datetime import datetime, timedelta

import polars as pl

KICK_OFFS = {
    1: datetime.fromisoformat("2024-01-06T15:30:00+01:00"),
    2: datetime.fromisoformat("2024-01-06T16:33:00+01:00"),
}
SECTIONS = {1: "firstHalf", 2: "secondHalf"}
FIRST_FRAMES = {1: 10_000, 2: 100_000}


def write_sportec(match, folder, match_id="DFL-MAT-SIM001", late_pass_id=None):
    """`late_pass_id` ends the events file, as do the events that Sportec adds after a match."""
    folder.mkdir(parents=True, exist_ok=True)
    team_of = dict(match.players.select("player_id", "team_id").rows())
    home, guest = sorted(set(team_of.values()))

    def write(name, body):
        (folder / f"{match_id}-{name}.xml").write_text(f"<PutDataRequest>{body}</PutDataRequest>", encoding="utf-8")

    def team(team_id, role):
        players = "".join(
            f'<Player PersonId="{row["player_id"]}" ShirtNumber="{number}" FirstName="A" LastName="B" Starting="true" '
            f'Shortname="{row["player_name"]}" PlayingPosition="{"TW" if row["is_goalkeeper"] else "ZO"}"/>'
            for number, row in enumerate(match.players.filter(team_id=team_id).rows(named=True))
        )
        return (
            f'<Team TeamId="{team_id}" TeamName="{team_id}" Role="{role}">'
            f"<Players>{players}</Players><TrainerStaff/></Team>"
        )

    write(
        "info",
        f'<MatchInformation><General MatchId="{match_id}" MatchDay="1" Result="0:0" '
        f'KickoffTime="{KICK_OFFS[1].isoformat()}"/><Environment PitchX="105" PitchY="68"/>'
        f"<Teams>{team(home, 'home')}{team(guest, 'guest')}</Teams>"
        '<OtherGameInformation TotalTimeFirstHalf="2700000" TotalTimeSecondHalf="2700000"/></MatchInformation>',
    )

    frame = pl.format(
        '<Frame N="{}" X="{}" Y="{}" Z="{}" BallStatus="1"/>\n',
        pl.col("period").replace_strict(FIRST_FRAMES) + (pl.col("seconds") * 25).round().cast(int),
        "x",
        "y",
        pl.col("z").fill_null(0),
    )
    sets = match.frames.group_by("period", "player_id", maintain_order=True).agg(text=frame.str.join())
    body = "".join(
        f'<FrameSet GameSection="{SECTIONS[period]}" MatchId="{match_id}" TeamId="{team_of.get(player, "BALL")}" '
        f'PersonId="{player}">{text}</FrameSet>'
        for period, player, text in sets.rows()
    )
    write("positions", f"<Positions>{body}</Positions>")

    def event(event_id, period, seconds, body, place=""):
        time = (KICK_OFFS[period] + timedelta(seconds=seconds)).isoformat()
        return f'<Event MatchId="{match_id}" EventId="{event_id}" EventTime="{time}" {place}>{body}</Event>'

    events = {}
    for row in match.passes.rows(named=True):
        period = row["period"]
        start = f'<KickOff GameSection="{SECTIONS[period]}" TeamLeft="{home}"/>'
        events.setdefault(f"start-{period}", event(f"start-{period}", period, 0, start))
        outcome = "successfullyCompleted" if row["is_complete"] else "unsuccessful"
        # On a failed pass, Sportec names the opponent who won the ball.
        opponent = next(player for player in team_of if team_of[player] != team_of[row["player_id"]])
        play = (
            f'<Play Player="{row["player_id"]}" Team="{team_of[row["player_id"]]}" Evaluation="{outcome}" '
            f'Recipient="{row["recipient_id"] or opponent}" Height="{"high" if row["is_high"] else "flat"}" '
            f'Distance="{row["length_class"]}"><Pass/></Play>'
        )
        if row["kind"] == "throw_in":
            play = f'<ThrowIn DecisionTimestamp="{KICK_OFFS[period].isoformat()}">{play}</ThrowIn>'
        place = (
            f'X-Source-Position="{row["x"] + 52.5}" Y-Source-Position="{row["y"] + 34}" X-Position="1" Y-Position="1"'
        )
        events[row["pass_id"]] = event(row["pass_id"], period, row["seconds"], play, place)
    write("events", "".join(events[key] for key in sorted(events, key=lambda key: key == late_pass_id)))
    return folder


def write_metrica(match, truth, folder):
    """Frames count from 1, places run from 0 to 1 with y downwards, and a lost duel stands among the passes."""
    folder.mkdir(parents=True, exist_ok=True)
    players = match.players.rows(named=True)
    team_of = {row["player_id"]: row["team_id"] for row in players}
    frames = match.frames.with_columns(pl.col("frame") + 1, x=pl.col("x") / 105 + 0.5, y=0.5 - pl.col("y") / 68)

    def parameters(tag, values):
        rows = (f"<ProviderParameter><Name>{k}</Name><Value>{v}</Value></ProviderParameter>" for k, v in values.items())
        return f"<Provider{tag}Parameters>{''.join(rows)}</Provider{tag}Parameters>"

    def each(text, rows):
        return "".join(text(row) for row in rows)

    halves = {}
    for period, half in (1, "first"), (2, "second"):
        numbers = frames.filter(period=period)["frame"]
        halves |= {f"{half}_half_start": numbers.min(), f"{half}_half_end": numbers.max()}
    direction = parameters("Teams", {"attack_direction_first_half": "left_to_right"})
    teams = each(lambda team: f'<Team id="{team}"><Name>{team}</Name>{direction}</Team>', sorted(set(team_of.values())))
    roster = each(
        lambda row: (
            f'<Player id="{row["player_id"].replace("-", "_")}" teamId="{row["team_id"]}">'
            f"<Name>{row['player_name']}</Name><ShirtNumber>1</ShirtNumber>"
            f"{parameters('Player', {'position_index': int(not row['is_goalkeeper'])})}</Player>"
        ),
        players,
    )
    ids = [player.replace("-", "_") for player in team_of]
    axes = each(lambda axis: f'<Channel id="{axis}"><Name>{axis}</Name><Unit>normalized</Unit></Channel>', "xy")
    channels = "".join(f'<PlayerChannel channelId="{a}" id="{p}_{a}" playerId="{p}"/>' for p in ids for a in "xy")
    registers = each(
        lambda p: (
            f'<SplitRegister separator=","><PlayerChannelRef playerChannelId="{p}_x"/>'
            f'<PlayerChannelRef playerChannelId="{p}_y"/></SplitRegister>'
        ),
        ids,
    )
    (folder / "metadata.xml").write_text(
        f"""<main xmlns:tns="FIFADataTransferFormatEPTS"><Metadata>
        <GlobalConfig><ProviderName>Metrica Sports</ProviderName><FrameRate>25</FrameRate>
        {parameters("Global", halves)}</GlobalConfig>
        <Sessions><Session><FieldSize><Width>105</Width><Height>68</Height></FieldSize></Session></Sessions>
        <Teams>{teams}</Teams><Players>{roster}</Players>
        <Devices><Device><Sensors><Sensor id="position"><Name>Position</Name><Channels>{axes}</Channels></Sensor>
        </Sensors></Device></Devices><PlayerChannels>{channels}</PlayerChannels></Metadata>
        <DataFormatSpecifications>
        <DataFormatSpecification startFrame="1" endFrame="{frames["frame"].max()}" separator=":">
        <StringRegister name="frameCount"/><SplitRegister separator=";">{registers}</SplitRegister>
        <SplitRegister separator=","><BallChannelRef channelId="x"/><BallChannelRef channelId="y"/></SplitRegister>
        </DataFormatSpecification></DataFormatSpecifications></main>""",
        encoding="utf-8",
    )

    point, is_ball = pl.format("{},{}", pl.col("x").round(6), pl.col("y").round(6)), pl.col("player_id").is_null()
    lines = frames.sort("frame", "player_id").group_by("frame", maintain_order=True)
    lines = lines.agg(players=point.filter(~is_ball).str.join(";"), ball=point.filter(is_ball).first())
    (folder / "tracking.txt").write_text(each(lambda row: "{}:{}:{}\n".format(*row), lines.rows()), encoding="utf-8")

    def event(index, row, type_id, subtype):
        moment = {"frame": row["kick_frame"] + 1, "time": (row["kick_frame"] + 1) / 25, "x": 0.5, "y": 0.5}
        return {
            "index": index,
            "period": row["period"],
            "team": {"id": team_of[row["player_id"]]},
            "type": {"id": type_id, "name": ""},
            "subtypes": subtype,
            "start": moment,
            "end": moment,
            "from": {"id": row["player_id"].replace("-", "_")},
            "to": {"id": (row["recipient_id"] or "").replace("-", "_")},
        }

    rows = match.passes.join(truth.select("pass_id", "kick_frame"), on="pass_id", maintain_order="left").rows(
        named=True
    )
    events = [event(0, rows[0], 5, {"id": 35, "name": "KICK OFF"})]
    events += [event(int(row["pass_id"]), row, 1 if row["is_complete"] else 7, None) for row in rows]
    events.append(event(len(rows) + 1, rows[-1], 7, [{"id": 14, "name": "THEFT"}]))
    (folder / "events.json").write_text(json.dumps({"data": events}), encoding="utf-8")
    return folder
