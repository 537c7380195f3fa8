"""The Hub's client, with its many errors as one line each."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx2
from huggingface_hub import HfApi, errors

from tipo_vlm.workspace.errors import TipoError


def files_in(info: Any) -> set[str]:
    return {each.rfilename for each in info.siblings or ()}


@contextmanager
def hub(repository: str) -> Iterator[HfApi]:
    api = HfApi(endpoint=os.environ.get("HF_ENDPOINT", "").rstrip("/") or None)
    try:
        yield api
    except errors.OfflineModeIsEnabled as error:
        raise TipoError(f"{repository} cannot be reached while HF_HUB_OFFLINE is set") from error
    except errors.RepositoryNotFoundError as error:
        raise TipoError(
            f"{api.endpoint} has no {repository} that you may use; check it, and `hf auth login`"
        ) from error
    except (errors.HfHubHTTPError, errors.LocalTokenNotFoundError) as error:
        status = getattr(getattr(error, "response", None), "status_code", 401)
        fix = "log in with `hf auth login`, with a token that may write there" if status in (401, 403) else "try again"
        said = getattr(error, "server_message", None) or f"status {status}"
        raise TipoError(f"{api.endpoint} refused {repository}: {said}; {fix}") from error
    except (httpx2.HTTPError, httpx2.InvalidURL, errors.EntryNotFoundError, ValueError, RuntimeError) as error:
        raise TipoError(f"the transfer of {repository} at {api.endpoint} failed: {error}") from error
