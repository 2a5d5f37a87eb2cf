# A night and a day of Finnish Mafia: mafiazoo referee examples/night.yaml
ruleset: finnish
options: {rounds: 1}
cast: {Ann: mafia, Bo: angel, Cy: sheriff, Di: villager, Ed: villager}
script:
  night 1: {Ann: kill Di, Bo: save Di, Cy: check Ann}
  day 1:
    Cy: [claim sheriff, report Ann mafia, nominate Ann Ed, vote Ann]
    Ann: [accuse Cy, vote Ed]
    Bo: vote Ann
