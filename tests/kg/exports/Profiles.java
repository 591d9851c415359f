import java.io.File;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.profiles.OWLProfile;

/** Reads files as Protégé does. For each PROFILE FILE, prints its number of classes and then where it leaves the profile. */
public class Profiles {
    public static void main(String[] arguments) throws Exception {
        for (int i = 0; i < arguments.length; i += 2) {
            OWLOntology ontology = OWLManager.createOWLOntologyManager().loadOntologyFromOntologyDocument(new File(arguments[i + 1]));
            OWLProfile profile = org.semanticweb.owlapi.profiles.Profiles.valueOf(arguments[i]);
            System.out.println(ontology.classesInSignature().count());
            profile.checkOntology(ontology).getViolations().forEach(System.out::println);
        }
    }
}
