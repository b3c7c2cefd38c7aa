import numpy as np
from numpy.typing import NDArray

WIDTH_STEP: int

def sum_rows(table: NDArray[np.float32], rows: NDArray[np.uint16], sums: NDArray[np.float32]) -> None: ...
def add_to_rows(table: NDArray[np.float32], rows: NDArray[np.uint16], gradients: NDArray[np.float32]) -> None: ...
