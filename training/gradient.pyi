import numpy as np
from numpy.typing import NDArray

from .layers import Layers
from .samples import Samples

def add_gradients(
    samples: Samples, places: NDArray[np.int32], weights: Layers, gradients: Layers
) -> tuple[float, float]: ...
