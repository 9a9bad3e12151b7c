"""Put conda-forge's SWI-Prolog into a folder. `install` runs this where py-rattler is at hand."""

import asyncio
import sys

from rattler import VirtualPackage, exceptions, install, solve


async def fetch(prefix: str, package: str) -> None:
    this_machine = VirtualPackage.detect()
    packages = await solve(["conda-forge"], [package], virtual_packages=this_machine)
    await install(packages, target_prefix=prefix, show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(fetch(*sys.argv[1:]))
    except exceptions.SolverError as error:
        sys.exit(f"conda-forge has no build for this platform: {error}")
    except (exceptions.GatewayError, exceptions.InstallerError) as error:
        sys.exit(f"The download failed. Is the network up? {error}")
