"""Asks the driver about the GPU."""

import ctypes
import shutil
from dataclasses import dataclass

from .compilers import output_of

PAGEABLE_MEMORY_ACCESS = 88


class NoDevice(Exception):
    pass


@dataclass
class Device:
    name: str
    driver: str
    reaches_pageable: bool
    count: int


def find_device():
    try:
        cuda = ctypes.CDLL("libcuda.so.1")
    except OSError:
        raise NoDevice("no NVIDIA driver") from None
    name, pageable, count = ctypes.create_string_buffer(256), ctypes.c_int(), ctypes.c_int()
    if cuda.cuInit(0) or cuda.cuDeviceGetName(name, len(name), 0):
        raise NoDevice("no GPU")
    if not shutil.which("compute-sanitizer"):
        raise NoDevice("no compute-sanitizer on the PATH")
    cuda.cuDeviceGetAttribute(ctypes.byref(pageable), PAGEABLE_MEMORY_ACCESS, 0)
    cuda.cuDeviceGetCount(ctypes.byref(count))
    driver = output_of("nvidia-smi", "--query-gpu=driver_version", "--format=csv,noheader").split()[0]
    return Device(name.value.decode(), driver, pageable.value != 0, count.value)
