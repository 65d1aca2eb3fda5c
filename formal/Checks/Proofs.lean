import Trust
import Cubes
import Certify.Main

#check_trust
