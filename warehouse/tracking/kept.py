"""A trained model on disk: a folder with XGBoost's JSON for completion and for blocking."""

import hashlib
from dataclasses import asdict, dataclass
from pathlib import Path

from loaders.errors import ToolkitError, UsageError
from pypolar.tracking.model import dump_model, parse_model
from pypolar.tracking.xpass import BLOCKING, FEATURE_SETS, XPass
from warehouse.lock import locked, workspace

FILES = {"completion.json": FEATURE_SETS["full"], "blocking.json": BLOCKING}


@dataclass(frozen=True)
class Training:
    """What a model has seen, so that it is never asked about those matches."""

    match_ids: list[str]
    pass_count: int
    is_simulated: bool


@dataclass(frozen=True)
class KeptModel:
    model: XPass
    training: Training


def write_model(kept: KeptModel, folder: Path) -> None:
    notes = {"training": asdict(kept.training), "is_blocking_learned": kept.model.is_blocking_learned}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Written aside first, so that a full disk leaves an earlier model whole.
        with locked(folder / next(iter(FILES))) as path:
            for name, model in zip(FILES, (kept.model.completion, kept.model.blocking), strict=True):
                (workspace(path) / name).write_bytes(dump_model(model, notes))
            for name in FILES:
                (workspace(path) / name).replace(folder / name)
    except OSError as error:
        raise ToolkitError(f"{folder}: cannot save the model there ({error.strerror}). Name another folder.") from error


def read_model(folder: Path) -> KeptModel:
    loaded = []
    for name, features in FILES.items():
        try:
            loaded.append(parse_model((folder / name).read_bytes(), features))
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise UsageError(f"{folder / name}: {cause}. Give a folder that --save-model wrote.") from error
    (completion, notes), (blocking, other_notes) = loaded
    if notes != other_notes:
        raise UsageError(f"{folder}: its two files are from different trainings. Save the model again.")
    try:
        return KeptModel(XPass(completion, blocking, notes["is_blocking_learned"]), Training(**notes["training"]))
    except (KeyError, TypeError) as error:
        raise UsageError(f"{folder}: it does not say what it was trained on. Save the model again.") from error


def fingerprint(folder: Path) -> str:
    """Changes when the model that `read_model` found there does."""
    return hashlib.sha256(b"".join((folder / name).read_bytes() for name in FILES)).hexdigest()
