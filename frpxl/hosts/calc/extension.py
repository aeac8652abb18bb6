"""The .oxt file, generated from the function registry."""

import json
import sys
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

from frpxl import paths
from frpxl.commands.workbook.builder.printing import EMPTY_CELL, PRINTED_SIZE
from frpxl.core.files import replacing
from frpxl.core.quantities import Quantity, Word
from frpxl.core.version import __version__
from frpxl.estimates.models import store
from frpxl.functions import FUNCTIONS
from frpxl.functions.declaration import Function
from frpxl.hosts.server import client

# Saved .ods files name each function by this service and its method, so neither may change.
IDENTIFIER = "org.frpxl.calc"
SERVICE = "org.frpxl.Functions"
JOB = "org.frpxl.Opening"

_MANIFEST = """<?xml version="1.0" encoding="UTF-8"?>
<m:manifest xmlns:m="http://openoffice.org/2001/manifest">
 <m:file-entry m:full-path="XFunctions.idl" m:media-type="application/vnd.sun.star.uno-typelibrary;type=RDB"/>
 <m:file-entry m:full-path="CalcAddIns.xcu" m:media-type="application/vnd.sun.star.configuration-data"/>
 <m:file-entry m:full-path="Jobs.xcu" m:media-type="application/vnd.sun.star.configuration-data"/>
 <m:file-entry m:full-path="frpxl.components" m:media-type="application/vnd.sun.star.uno-components"/>
</m:manifest>
"""
_COMPONENTS = f"""<?xml version="1.0" encoding="UTF-8"?>
<components xmlns="http://openoffice.org/2010/uno-components">
 <component loader="com.sun.star.loader.Python" uri="./frpxl_calc.py">
  <implementation name="{SERVICE}">
   <service name="{SERVICE}"/>
   <service name="com.sun.star.sheet.AddIn"/>
  </implementation>
 </component>
 <component loader="com.sun.star.loader.Python" uri="./frpxl_opening.py">
  <implementation name="{JOB}"><service name="{JOB}"/></implementation>
 </component>
</components>
"""
_JOBS = f"""<?xml version="1.0" encoding="UTF-8"?>
<oor:component-data xmlns:oor="http://openoffice.org/2001/registry" oor:name="Jobs" oor:package="org.openoffice.Office">
 <node oor:name="Jobs"><node oor:name="{JOB}" oor:op="replace">
  <prop oor:name="Service"><value>{JOB}</value></prop>
  <prop oor:name="Context"><value>com.sun.star.sheet.SpreadsheetDocument</value></prop>
 </node></node>
 <node oor:name="Events"><node oor:name="OnLoadFinished" oor:op="fuse">
  <node oor:name="JobList"><node oor:name="{JOB}" oor:op="replace"/></node>
 </node></node>
</oor:component-data>
"""
_DESCRIPTION = f"""<?xml version="1.0" encoding="UTF-8"?>
<description xmlns="http://openoffice.org/extensions/description/2006">
 <identifier value="{IDENTIFIER}"/>
 <version value="{__version__}"/>
 <display-name><name lang="en">frpxl</name></display-name>
</description>
"""


def _interface() -> str:
    """LibreOffice reads this source as it reads a compiled .rdb, so users need no SDK."""
    methods = "".join(
        f"  sequence< sequence< any > > {name}"
        f"({', '.join(f'[in] any a{at}' for at in range(len(function.arguments)))});\n"
        for name, function in FUNCTIONS.items()
    )
    interface = f"interface XFunctions : com::sun::star::uno::XInterface {{\n{methods}}};"
    return f"module org {{ module frpxl {{\n{interface}\n}}; }};\n"


def _node(name: str, children: str = "", **texts: str) -> str:
    properties = "".join(
        f'<prop oor:name="{key}"><value xml:lang="en-US">{escape(text)}</value></prop>' for key, text in texts.items()
    )
    return f'<node oor:name="{name}" oor:op="replace">{properties}{children}</node>\n'


def _wizard_help(function: Function) -> str:
    parameters = "".join(
        _node(f"a{at}", DisplayName=argument.name, Description=argument.help)
        for at, argument in enumerate(function.arguments)
    )
    return _node(
        function.name,
        f'<prop oor:name="Category"><value>Add-In</value></prop><node oor:name="Parameters">{parameters}</node>',
        DisplayName=function.name,
        CompatibilityName=function.name,
        Description=function.help,
    )


def _configuration() -> str:
    functions = f'<node oor:name="AddInFunctions">{"".join(map(_wizard_help, FUNCTIONS.values()))}</node>'
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<oor:component-data xmlns:oor="http://openoffice.org/2001/registry" '
        'oor:name="CalcAddIns" oor:package="org.openoffice.Office">'
        f'<node oor:name="AddInInfo">{_node(SERVICE, functions)}</node></oor:component-data>\n'
    )


def _describing(function: Function) -> list[int]:
    """The positions of the arguments that a row needs in order not to be empty."""
    return [
        at
        for at, argument in enumerate(function.arguments)
        if not argument.optional
        and (isinstance(argument, Quantity) or (isinstance(argument, Word) and argument.spellings))
    ]


def build(output: Path) -> None:
    """The add-in starts the server with this Python, and this FRPXL_HOME unless Calc is given another."""
    settings = {
        "service": SERVICE,
        "job": JOB,
        "printed size": PRINTED_SIZE,
        "empty cell": EMPTY_CELL,
        "python": sys.executable,
        "home": str(paths.home()),
        "choices": store.choices_file().relative_to(paths.home()).as_posix(),
        "functions": {name: _describing(function) for name, function in FUNCTIONS.items()},
    }
    with replacing(output) as scratch, zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("META-INF/manifest.xml", _MANIFEST)
        archive.writestr("description.xml", _DESCRIPTION)
        archive.writestr("frpxl.components", _COMPONENTS)
        archive.writestr("XFunctions.idl", _interface())
        archive.writestr("CalcAddIns.xcu", _configuration())
        archive.writestr("frpxl_calc.py", Path(__file__).with_name("component.py").read_bytes())
        archive.writestr("Jobs.xcu", _JOBS)
        archive.writestr("frpxl_opening.py", Path(__file__).with_name("opening.py").read_bytes())
        archive.writestr("pythonpath/frpxl_print_areas.py", Path(__file__).with_name("print_areas.py").read_bytes())
        archive.writestr("pythonpath/frpxl_client.py", Path(client.__file__).read_bytes())
        archive.writestr("pythonpath/frpxl_settings.json", json.dumps(settings))
