"""Image features, computed once per screenshot: the vision tower is frozen."""

from collections.abc import Sequence
from itertools import batched

import torch

from tipo_vlm.models.cache import Cache
from tipo_vlm.models.families import image_size
from tipo_vlm.models.packing import Row
from tipo_vlm.models.vlm import Vlm
from tipo_vlm.workspace import digest

_BATCH_PIXELS = {"cpu": 512 * 512, "cuda": 16 * 512 * 512}


def features_of(vlm: Vlm, cache: Cache, rows: Sequence[Row]) -> list[torch.Tensor]:
    keys = [digest("features", vlm.setting, row.image) for row in rows]
    found = {key: feature for key in keys if (feature := cache.get(key, vlm.device)) is not None}
    missing = [(key, row) for key, row in dict(zip(keys, rows, strict=True)).items() if key not in found]
    width, height = image_size(missing[0][1].image) if missing else (1, 1)
    step = max(1, _BATCH_PIXELS[vlm.device.type] // (width * height))
    for batch in batched(missing, step):
        for (key, row), feature in zip(batch, vlm.encode_images([row.image for _, row in batch]), strict=True):
            found[key] = cache.put(key, feature, row.shared)
    return [found[key] for key in keys]
