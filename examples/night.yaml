# A night and a day of Finnish Mafia: mafiazoo referee examples/night.yaml
ruleset: finnish
options: {rounds: 1}
cast: {Ann: mafia, Bo: angel, Cy: sheriff, Di: villager, Ed: villager}
script:
  night 1: {Ann: kill Di, Bo: save Di, Cy: check Ann}
  day 1:
    Cy: [claim sheriff, report Ann mafia, nominate Ann Ed, vote Ann]
    Ann: [accuse Cy, nominate Cy Ed, vote Ed]
    Bo: [nominate Ann Ed, vote Ann]
    Di: [nominate Ann Cy, vote Ann]
    Ed: [nominate Ann Bo, vote Ann]
