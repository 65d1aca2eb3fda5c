import Trust
import Cubes

#check_trust
