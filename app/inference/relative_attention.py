"""DeBERTa's attention to relative positions, with the stock layer's result in much less time on short texts.

The stock layer scores every token against all 512 positions. This scores only the distances in the text.
"""

import math

from torch import Tensor


def position_scores(query: Tensor, key: Tensor, positions: Tensor, distances: Tensor) -> Tensor:
    """`positions` holds a query and a key for each distance, by head, with distance zero in the middle."""
    centre = positions.size(2) // 2
    reach = min(query.size(2), centre)
    position_query, position_key = positions[:, :, centre - reach : centre + reach]
    shape = (*query.shape[:3], -1)
    to_position = (query @ position_key.mT).gather(-1, (reach + distances).expand(shape))
    from_position = (key @ position_query.mT).gather(-1, (reach - distances).expand(shape))
    scores: Tensor = to_position + from_position.mT
    return scores / math.sqrt(3 * query.size(-1))
