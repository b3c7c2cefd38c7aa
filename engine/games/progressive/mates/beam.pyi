from ....kernel import Kernel

class MateBeam:
    def lines(self, kernel: Kernel, width: int) -> list[list[tuple[int, ...]]]: ...
