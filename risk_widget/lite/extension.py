"""The IPython extension that each of the site's kernels loads as it starts."""

from typing import Any

import comm

from .comms import JsonComm
from .on_demand import fetch_libraries
from .storage import mount_data_folder


def load_ipython_extension(shell: Any) -> None:
    comm.create_comm = JsonComm
    shell.kernel.lite_transform_manager.line_transforms += [mount_data_folder(), fetch_libraries]
