"""Put a package of conda-forge's into a folder. This runs where py-rattler is at hand."""

import asyncio
import os
import sys

from rattler import Subdir, VirtualPackage, exceptions, install, solve


async def fetch(prefix: str, package: str, foreign_platform: str | None = None) -> None:
    platform = Subdir(foreign_platform) if foreign_platform else Subdir.current()
    packages = await solve(
        ["conda-forge"],
        [package],
        platforms=[platform, Subdir("noarch")],
        virtual_packages=VirtualPackage.detect(),
    )
    await install(packages, target_prefix=prefix, platform=platform, show_progress=False)


def main() -> str | None:
    """What went wrong, if anything."""
    try:
        asyncio.run(fetch(*sys.argv[1:]))
    except exceptions.SolverError as error:
        return f"conda-forge has no build for this platform: {error}"
    except (exceptions.GatewayError, exceptions.InstallerError) as error:
        return f"The download failed. Is the network up? {error}"
    return None


if __name__ == "__main__":
    if failure := main():
        print(failure, file=sys.stderr, flush=True)
    os._exit(bool(failure))  # rattler's threads can crash a Python that is shutting down.
