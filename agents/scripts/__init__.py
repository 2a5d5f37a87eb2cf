"""The seats `script` and `script:PATH`, which say fixed lines and choose by fixed rules."""

from .agent import BestScriptAgent, ScriptAgent
from .script import Part, Script, best_script

__all__ = ["BestScriptAgent", "Part", "Script", "ScriptAgent", "best_script"]
